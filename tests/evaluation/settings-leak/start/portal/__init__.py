"""A portal that serves several tenants."""
