"""When each routine is due. The worker claims the runs, and brings back what to say."""
