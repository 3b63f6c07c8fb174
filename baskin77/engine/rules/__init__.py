"""The selection and scoring rules, each written once, as if for one sample."""
