"""Every way that sound comes in, from its arrival to its words."""
