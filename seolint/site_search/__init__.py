"""The search box that a built site ships, run as a reader's browser would run it."""

from seolint.site_search.sandbox import Limits
from seolint.site_search.site import SiteSearch, open_site_search

__all__ = ["Limits", "SiteSearch", "open_site_search"]
