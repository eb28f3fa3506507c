"""Each benchmark times Sixes beside its peer in one run, and prints the ratio."""
