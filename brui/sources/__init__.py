"""Tools that come from elsewhere: one module for each kind of source."""
