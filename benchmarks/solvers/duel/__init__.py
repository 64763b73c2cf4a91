"""Two players at any count of dice: the solver, and the best response that checks it."""

import os

# The matrices are small, so numpy's own threads would only fight the other processes.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
