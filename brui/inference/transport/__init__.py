"""Carries a request to a model and its stream back, whatever the dialect: post, retry, events, errors."""
