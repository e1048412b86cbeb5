"""The web page and its routes.

A request passes the `guard`, finds its route in `app`, and waits its turn in the `call_queue`.
In a `worker`, `calls` runs it as a row of the command table, or as one of the page's own `views`.
"""
