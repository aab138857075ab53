base: light
colors:
  text: default
  muted: 244
  border: 250
  accent: "#5f5fd7"
  progress: 31
  stuck: 130
  blocked: 166
  failed: "#d7005f"
  command: 24
  cursor: "#e4e4e4"
  badge: 15
