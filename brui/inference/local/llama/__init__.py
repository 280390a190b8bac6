"""The engine of GGUF files: llama.cpp."""
