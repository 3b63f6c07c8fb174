"""What readers see methods and metrics called."""

LABELS = {
    "forward": "Forward",
    "ridge": "Ridge",
    "bayes1": "Bayesian 1",
    "bayes2": "Bayesian 2",
    "full": "Full least squares",
    "ridge_ls": "Least squares on ridge's subset",
    "adj_r2": "Adjusted R²",
    "mse": "M.S.E. of the weights",
    "cost1": "Cost 1",
    "cost2": "Cost 2",
    "i1": "Weight validity I1",
    "i2": "Error validity I2",
    "predictors": "Predictors kept",
    "new_cost1": "Cost 1 on new data",
    "new_cost2": "Cost 2 on new data",
}
