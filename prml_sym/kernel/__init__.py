"""The only maker of `proved`."""
