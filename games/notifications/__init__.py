"""The tables of notices and of what is owed, and the outbox that fills them."""
