"""The sections of a seat's view. Each lists what its viewer may see, and nothing else."""
