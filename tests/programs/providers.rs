//! Providers, their settings and the catalogue.
