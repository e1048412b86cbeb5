"""This package is the server of the web page, and `static/` is the page itself.

A request passes the `guard`, finds its route in `app`, and waits its turn in the `call_queue`.
In a `worker`, `calls` runs it as a command, or as one of the `views` that only the page needs.
"""
