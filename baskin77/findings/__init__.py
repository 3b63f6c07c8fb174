"""The audit's numbers and verdicts, as typed rows. Their sentences are in reporting/."""
