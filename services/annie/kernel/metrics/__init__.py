"""What the kernel tells Prometheus."""
