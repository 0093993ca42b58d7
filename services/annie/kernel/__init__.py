"""Runs chats and tasks. The only caller of language models."""
