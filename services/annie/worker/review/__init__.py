"""Setting off the nightly review. The kernel holds all that it reads."""
