name: testchat
version: 0.1.0
description: A chat platform that the tests speak through.
kind: platform
