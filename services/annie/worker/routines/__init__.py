"""What she does at set times. Each routine turns an occasion into drafts for the gate."""
