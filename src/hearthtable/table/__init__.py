"""The running table: who is asking, running their command, undo, and what each seat sees."""
