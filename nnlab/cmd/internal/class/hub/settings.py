"""Your own settings for the hub. "nnlab hub" leaves this file alone."""

c = get_config()  # noqa: F821 (JupyterHub provides it)

# To let students in from other machines:
# c.JupyterHub.bind_url = "https://:443"
# c.JupyterHub.ssl_cert = "/etc/ssl/certs/class.pem"
# c.JupyterHub.ssl_key = "/etc/ssl/private/class.key"

# An administrator can open every student's server.
# c.Authenticator.admin_users = {"teacher"}
