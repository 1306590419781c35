"""What each move does once its roll is accepted. `endings` lists the ways to accept."""
