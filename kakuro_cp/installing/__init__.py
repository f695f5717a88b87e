"""The steps of `pip install` that compile the core. The running package never imports them."""
