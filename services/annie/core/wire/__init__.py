"""The shapes that cross a process boundary, over HTTP or a stream."""
