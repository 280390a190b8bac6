"""Operate an application by text or voice."""
