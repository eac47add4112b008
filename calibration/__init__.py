"""The networks' weights, and the commands that train and measure. Only the weights are installed with the product."""
