"""Measures the small tests by the share of seeded faults in templates/rtl that they catch."""
