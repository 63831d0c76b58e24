"""WordTM (Lu, Wei, Fu and Xu): binary trees over the Chinese words, and the recursive network that scores them."""
