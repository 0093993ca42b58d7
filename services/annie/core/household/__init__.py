"""The words of home life. The worker judges speech by them; context and the kernel, list items."""
