"""Gives Python the enum of faults.pxd."""
