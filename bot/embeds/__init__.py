"""Facts and views as embeds: the only place that formats or escapes text."""
