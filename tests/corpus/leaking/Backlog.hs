-- A producer outruns its consumer, through an unbounded channel.
-- Cause: MVAR|ChItem|Chan.hs|Backlog.hs
import Control.Concurrent.Chan
import Control.Monad
import Work

main :: IO ()
main = do
  queue <- newChan
  forM_ [1 .. 300000] $ \i -> do
    writeChan queue $! work 16 i
    when (i `mod` 3 == 0) (void (readChan queue))
  readChan queue >>= print
