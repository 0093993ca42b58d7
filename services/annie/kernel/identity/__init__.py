"""Who she is: `IDENTITY.md`, its history, her proposals for it, and her drift from it."""
