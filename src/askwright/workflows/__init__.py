"""The built-in workflows. Each uses the engine as any other package would."""
