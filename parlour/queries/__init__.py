"""Questions of fact: their form, the facts that one seat may know, and the answers."""
