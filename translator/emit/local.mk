# The CUDA printer.
