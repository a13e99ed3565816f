"""What the command line prints, and the files that it reads and writes."""
