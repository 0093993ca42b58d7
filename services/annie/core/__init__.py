"""What every service needs, and nothing that one alone does."""
