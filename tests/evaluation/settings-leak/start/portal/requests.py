def handle(tenants, tenant, preview=False):
    settings = tenants.settings(tenant)
    if preview:
        settings["plugins"].append("preview")
    return {"from": settings["mail"]["sender"], "plugins": settings["plugins"]}
