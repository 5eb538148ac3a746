"""Dice rolled for their own sake: rolls, odds and macros."""
