"""Each peer as a script. None imports Askmill, and each prints a JSON summary last."""
