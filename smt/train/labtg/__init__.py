"""Training the models of linguistically annotated BTG (Xiong et al. 2008)."""
