"""Your own settings for the hub. "nnlab hub" leaves this file alone."""

c = get_config()  # noqa: F821 (JupyterHub provides it)

# To let students in from other machines. The name and the certificate must also cover *.class.example.edu.
# c.JupyterHub.subdomain_host = "https://class.example.edu"
# And unless an HTTPS proxy stands in front of the hub:
# c.JupyterHub.bind_url = "https://:443"
# c.JupyterHub.ssl_cert = "/etc/ssl/certs/class.pem"
# c.JupyterHub.ssl_key = "/etc/ssl/private/class.key"

# What each student may use.
# c.Spawner.mem_limit = "2G"
# c.Spawner.process_limit = 1000

# An administrator can open every student's server.
# c.Authenticator.admin_users = {"teacher"}
