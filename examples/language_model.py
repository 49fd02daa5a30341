"""Has a language model vote and speak: Bedrock on a hosted seat that is offered it, and otherwise your own server.

MODEL_URL=http://127.0.0.1:8080/v1 MODEL_NAME=NAME crewpilot selfplay --game crewrift --seat 0=language_model.py
"""

import os

from crewpilot import llm


class Talker(llm.MeetingPolicy):
    model = (
        llm.Bedrock()
        if "AWS_ENDPOINT_URL_BEDROCK_RUNTIME" in os.environ
        else llm.OpenAI(os.environ["MODEL_NAME"], base_url=os.environ["MODEL_URL"])
    )
