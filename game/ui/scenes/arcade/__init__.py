"""The screens around an arcade run."""
