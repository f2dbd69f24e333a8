"""Generated pages whose routes are known, for the tests, the samples and the benchmark.

They share no code with the product or with the network's training pages, so they can judge both.
"""
