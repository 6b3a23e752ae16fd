"""Pictures of clips. The core computes every value; these modules only draw."""
