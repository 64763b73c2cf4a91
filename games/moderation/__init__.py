"""The tables of reports, blocks, sanctions and the audit log, and what they forbid."""
