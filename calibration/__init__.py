"""The scripts that train the networks in `weights/`. They are not installed with the product."""
