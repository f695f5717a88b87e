"""The step of `pip install` that compiles the core. The running package never imports it."""
