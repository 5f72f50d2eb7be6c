# Dialects, and ShaderToy's exports.
