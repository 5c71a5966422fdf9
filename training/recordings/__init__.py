"""More recordings to train and tune on, from Debian's packages."""
