"""This package decides what `confidential: true` leaves of results, plot data, saved models and errors.

Every document is made from results and plot data alone, and both pass through here first. A field or a finding's
value is withheld unless it is listed as public, so whatever is added later is safe until someone decides otherwise.
"""
