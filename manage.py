#!/usr/bin/env python
from dudo_site.cli import main

if __name__ == "__main__":
    main()
