"""Discord's limits on a message, which simcord checks only in part."""


def check_message(content, embeds, rows):
    """`embeds` are `discord.Embed`s, and `rows` are action rows as dicts."""
    assert content or embeds or rows
    assert len(content or "") <= 2000
    assert len(embeds) <= 10
    assert sum(len(embed) for embed in embeds) <= 6000
    for embed in embeds:
        assert len(embed) > 0 or embed.image.url
        assert len(embed.title or "") <= 256
        assert len(embed.description or "") <= 4096
        assert len(embed.footer.text or "") <= 2048
        assert len(embed.fields) <= 25
        assert all(0 < len(field.name) <= 256 and 0 < len(field.value) <= 1024 for field in embed.fields)
    assert len(rows) <= 5
    controls = [control for row in rows for control in row["components"]]
    assert all(0 < len(row["components"]) <= 5 for row in rows)
    assert len({control["custom_id"] for control in controls}) == len(controls)
    for control in controls:
        assert len(control["custom_id"]) <= 100, control["custom_id"]
        assert len(control.get("label") or "") <= 80
        if "options" in control:
            options = control["options"]
            assert 0 < control["max_values"] <= len(options) <= 25
            assert len({option["value"] for option in options}) == len(options)
            assert all(0 < len(option[key]) <= 100 for option in options for key in ("label", "value"))
